// A torus knot as one strip of lines. r0.x is the
// vertex's index, and c0 is (time, p, q, step).
// c1 is (tube, ring, 0.4, 0.6).

exec
    mul r0.x___, r0.xxxx, c0.wwww
    mul r0._yz_, r0.xxxx, c0.yyzz
    add r0.__z_, r0.zzzz, c0.xxxx
    cos r1.x___, r0.y               // around the ring
    sin r1._y__, r0.y
    cos r1.__z_, r0.z               // around the tube
exec
    mad r2.x___, r1.zzzz, c1.xxxx, c1.yyyy
    mul r2.xy__, r1.xyyy, r2.xxxx
alloc position
exec
    max oPos.xy01, r2.xyyy, r2.xyyy
alloc interpolators
exece
    mad o0.xyz1, r1.xyzz, c1.zzzz, c1.wwww
