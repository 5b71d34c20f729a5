// A quasicrystal: the sum of seven plane waves.
// c0 is (time, scale, contrast, 0.5), and the
// waves' directions start at c4.

exec
    mul r0.xy__, r0.xyyy, c0.yyyy
    sgt r1, r0.zzzz, r0.zzzz        // zero
loop i0, paint
label wave
exec
    dp2add r2.x___, r0.xy, c[4+aL].xy, c0.x
    cos r2.x___, r2.x
    add r1.x___, r1.xxxx, r2.xxxx
endloop i0, wave
label paint
exec
    mad r2.xyz_, r1.xxxx, c0.zzzz, c1.xyzz
    cos r2.x___, r2.x               // one phase
    cos r2._y__, r2.y               // a channel
    cos r2.__z_, r2.z
alloc colors
exece
    mad oC0.xyz1, r2.xyzz, c2.xyzz, c3.xyzz
