// One triangle that covers the screen, made from the vertex's index in r0.x.
// c0 is (0.5, 8, 4, -1).

exec
    mul r1.x___, r0.xxxx, c0.xxxx
    floor r1._y__, r1.xxxx
    frc r1.x___, r1.xxxx
    mad r1.xy__, r1.xyyy, c0.yzzz, c0.wwww
alloc position
exec
    max oPos.xy01, r1.xyyy, r1.xyyy
alloc interpolators
exece
    max o0.xy01, r1.xyyy, r1.xyyy
