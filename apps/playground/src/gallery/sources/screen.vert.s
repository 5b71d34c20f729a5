; One triangle that covers the screen, made from the vertex's index in v0.

      v_and_b32 v1, 1, v0
      v_lshrrev_b32 v2, 1, v0
      v_cvt_f32_u32 v1, v1
      v_cvt_f32_u32 v2, v2
      v_mad_f32 v1, v1, 4.0, -1.0   ; x is -1 or 3
      v_mad_f32 v2, v2, 4.0, -1.0   ; and so is y
      v_mov_b32 v3, 0
      v_mov_b32 v4, 1.0
      exp pos0 v1, v2, v3, v4 done
      exp param0 v1, v2, v3, v4
      s_endpgm
