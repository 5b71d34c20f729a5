; Metaballs. A scalar loop sums their fields,
; and EXEC picks the pixels that lie inside.
; s0 is the time, s1 the size, s2 the count.

      s_mov_b32 m0, s3
      v_interp_p1_f32 v2, v0, attr0.x
      v_interp_p2_f32 v2, v1, attr0.x
      v_interp_p1_f32 v3, v0, attr0.y
      v_interp_p2_f32 v3, v1, attr0.y
      v_mov_b32 v4, 0               ; the field
      v_mov_b32 v5, s0
      v_mul_f32 v5, 0.05, v5        ; in turns
      v_mov_b32 v6, v5
      s_mov_b32 s4, 0

ball: v_add_f32 v5, 0.382, v5
      v_mad_f32 v6, v5, 2.0, -v6
      v_fract_f32 v7, v5
      v_fract_f32 v8, v6
      v_cos_f32 v7, v7
      v_sin_f32 v8, v8
      v_madmk_f32 v7, v7, 0.6, v2
      v_madmk_f32 v8, v8, 0.6, v3
      v_mul_f32 v7, v7, v7
      v_madak_f32 v8, v8, v8, 0.01
      v_add_f32 v7, v7, v8          ; distance²
      v_rcp_f32 v7, v7
      v_mac_f32 v4, s1, v7
      s_add_u32 s4, s4, 1
      s_cmp_lt_u32 s4, s2
      s_cbranch_scc1 ball

      v_mul_f32 v7, v4, v4          ; a glow
      v_mul_f32 v0, 0.7, v7
      v_mul_f32 v1, 0.1, v7
      v_mul_f32 v2, 0.4, v4
      v_cmp_lt_f32 vcc, 1.0, v4
      s_and_saveexec_b64 s[6:7], vcc
      s_cbranch_execz out
      v_rcp_f32 v7, v4              ; hotter inside
      v_mov_b32 v0, 1.0
      v_sub_f32 v1, 1.3, v7
      v_sub_f32 v2, 0.75, v7
      v_max_f32 v2, 0.25, v2
out:  s_mov_b64 exec, s[6:7]
      v_mov_b32 v3, 1.0
      exp mrt0 v0, v1, v2, v3 done vm
      s_endpgm
