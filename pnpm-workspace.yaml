packages:
  - packages/*
  - apps/*
  - tooling/*

allowBuilds:
  esbuild: false
  koffi: false

catalog:
  commander: 14.0.3
  koffi: 3.5.0
  valibot: ^1.6.0
