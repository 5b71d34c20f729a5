; Sorts 64 different numbers in one wave. Each lane
; counts the smaller ones, and that is its place.
; s[0:3] describes the buffer, and v0 is the lane.

      buffer_load_dword v1, v0, s[0:3], 0 idxen
      v_mov_b32 v2, 0
      s_mov_b32 s8, 0
      s_waitcnt vmcnt(0)

next: v_readlane_b32 s9, v1, s8
      v_cmp_lt_u32 vcc, s9, v1
      v_addc_u32 v2, vcc, 0, v2, vcc
      s_add_u32 s8, s8, 1
      s_cmp_lt_u32 s8, 64
      s_cbranch_scc1 next

      buffer_store_dword v1, v2, s[0:3], 0 idxen
      s_endpgm
