// Passes the interpolated colour on.

alloc colors
exece
    max oC0, r0, r0
