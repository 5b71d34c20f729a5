packages:
  - packages/*
  - apps/*
  - examples/*
  - tooling/*

allowBuilds:
  esbuild: false
  koffi: false
  webgpu: false

catalog:
  commander: 14.0.3
  koffi: 3.5.0
  valibot: ^1.6.0
  webgpu: 0.6.2
