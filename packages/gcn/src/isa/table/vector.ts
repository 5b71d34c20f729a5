import { type Definition, define, type Row, rows, typeNamed } from "../definition.ts";
import { Encoding } from "../fields.ts";
import { Condition, Data, Logic, Opcode, Trait } from "../opcode.ts";

const pro = (list: readonly Row[]): Row[] =>
  list.map(([opcode, names, details]) => [opcode, names, { ...details, traits: (details?.traits ?? 0) | Trait.Pro }]);

const reversed = { traits: Trait.Reversed };
const legacy = { traits: Trait.Legacy };
const clamped = { traits: Trait.Clamped };

export function vop2(): Definition[] {
  const carries = Trait.CarryOut | Trait.MaskIn;
  return rows(Encoding.Vop2, "v_", "d s s", [
    [Opcode.VCndmask, "0:cndmask_b32", { types: "d s s b64", traits: Trait.MaskIn }],
    [Opcode.VReadlane, "1:readlane_b32", { traits: Trait.LaneSelect | Trait.ScalarResult }],
    [Opcode.VWritelane, "2:writelane_b32", { traits: Trait.LaneSelect }],
    [Opcode.VAdd, "3:add_f32"],
    [Opcode.VSub, "4:sub_f32"],
    [Opcode.VSub, "5:subrev_f32", reversed],
    [Opcode.VMad, "6:mac_legacy_f32", { types: "d s s s", traits: Trait.Accumulates | Trait.Legacy }],
    [Opcode.VMul, "7:mul_legacy_f32", legacy],
    [Opcode.VMul, "8:mul_f32 mul_i32_i24 11:mul_u32_u24"],
    [Opcode.VMulHi, "10:mul_hi_i32_i24 12:mul_hi_u32_u24"],
    [Opcode.VMin, "13:min_legacy_f32", legacy],
    [Opcode.VMax, "14:max_legacy_f32", legacy],
    [Opcode.VMin, "15:min_f32 17:min_i32 19:min_u32"],
    [Opcode.VMax, "16:max_f32 18:max_i32 20:max_u32"],
    [Opcode.VShr, "21:lshr_b32 23:ashr_i32"],
    [Opcode.VShr, "22:lshrrev_b32 24:ashrrev_i32", reversed],
    [Opcode.VLshl, "25:lshl_b32"],
    [Opcode.VLshl, "26:lshlrev_b32", reversed],
    [Opcode.VLogic, "27:and_b32", { variant: Logic.And }],
    [Opcode.VLogic, "28:or_b32", { variant: Logic.Or }],
    [Opcode.VLogic, "29:xor_b32", { variant: Logic.Xor }],
    [Opcode.VBfm, "30:bfm_b32"],
    [Opcode.VMad, "31:mac_f32", { types: "d s s s", traits: Trait.Accumulates }],
    [Opcode.VMad, "32:madmk_f32", { types: "d s s s", traits: Trait.LiteralFactor }],
    [Opcode.VMad, "33:madak_f32", { types: "d s s s", traits: Trait.LiteralAddend }],
    [Opcode.VBcnt, "34:bcnt_u32_b32"],
    [Opcode.VMbcnt, "35:mbcnt_lo_u32_b32"],
    [Opcode.VMbcnt, "36:mbcnt_hi_u32_b32", { variant: 1 }],
    [Opcode.VAdd, "37:add_i32", { types: "u32 u32 u32", traits: Trait.CarryOut }],
    [Opcode.VSub, "38:sub_i32", { types: "u32 u32 u32", traits: Trait.CarryOut }],
    [Opcode.VSub, "39:subrev_i32", { types: "u32 u32 u32", traits: Trait.CarryOut | Trait.Reversed }],
    [Opcode.VAddc, "40:addc_u32", { types: "d s s b64", traits: carries }],
    [Opcode.VSubb, "41:subb_u32", { types: "d s s b64", traits: carries }],
    [Opcode.VSubb, "42:subbrev_u32", { types: "d s s b64", traits: carries | Trait.Reversed }],
    [Opcode.VLdexp, "43:ldexp_f32", { types: "d s i32" }],
    [Opcode.VCvtPkaccumU8, "44:cvt_pkaccum_u8_f32", { types: "b32 s u32 b32", traits: Trait.Accumulates }],
    [Opcode.VCvtPknorm, "45:cvt_pknorm_i16_f32 cvt_pknorm_u16_f32"],
    [Opcode.VCvtPkrtz, "47:cvt_pkrtz_f16_f32"],
    [Opcode.VCvtPk, "48:cvt_pk_u16_u32 cvt_pk_i16_i32"],
    ...pro([
      [Opcode.VAdd, "50:add_f16"],
      [Opcode.VSub, "51:sub_f16"],
      [Opcode.VSub, "52:subrev_f16", reversed],
      [Opcode.VMul, "53:mul_f16"],
      [Opcode.VMax, "57:max_f16"],
      [Opcode.VMin, "58:min_f16"],
      [Opcode.VLdexp, "59:ldexp_f16", { types: "d s i16" }],
    ]),
  ]);
}

export const vop1 = (): Definition[] =>
  rows(Encoding.Vop1, "v_", "d s", [
    [Opcode.Nop, "0:nop 65:clrexcp", { types: "" }],
    [Opcode.VMov, "1:mov_b32"],
    [Opcode.VReadfirstlane, "2:readfirstlane_b32", { traits: Trait.ScalarResult }],
    [Opcode.VCvt, "3:cvt_i32_f64 cvt_f64_i32 cvt_f32_i32 cvt_f32_u32 cvt_u32_f32 cvt_i32_f32"],
    [Opcode.Debug, "9:mov_fed_b32"],
    [Opcode.VCvt, "10:cvt_f16_f32 cvt_f32_f16 15:cvt_f32_f64 cvt_f64_f32 21:cvt_u32_f64 cvt_f64_u32"],
    [Opcode.VCvtRpi, "12:cvt_rpi_i32_f32"],
    [Opcode.VCvtFlr, "13:cvt_flr_i32_f32"],
    [Opcode.VCvtOff, "14:cvt_off_f32_i4", { types: "d b32" }],
    ...[0, 1, 2, 3].map(
      (variant): Row => [Opcode.VCvtUbyte, `${17 + variant}:cvt_f32_ubyte${variant}`, { types: "d b32", variant }],
    ),
    [Opcode.VFract, "32:fract_f32 62:fract_f64"],
    [Opcode.VTrunc, "33:trunc_f32 23:trunc_f64"],
    [Opcode.VCeil, "34:ceil_f32 24:ceil_f64"],
    [Opcode.VRndne, "35:rndne_f32 25:rndne_f64"],
    [Opcode.VFloor, "36:floor_f32 26:floor_f64"],
    [Opcode.VExp, "37:exp_f32"],
    [Opcode.VExp, "70:exp_legacy_f32", legacy],
    [Opcode.VLog, "38:log_clamp_f32", clamped],
    [Opcode.VLog, "39:log_f32"],
    [Opcode.VLog, "69:log_legacy_f32", legacy],
    [Opcode.VRcp, "40:rcp_clamp_f32 48:rcp_clamp_f64", clamped],
    [Opcode.VRcp, "41:rcp_legacy_f32", legacy],
    [Opcode.VRcp, "42:rcp_f32 rcp_iflag_f32 47:rcp_f64"],
    [Opcode.VRsq, "44:rsq_clamp_f32 50:rsq_clamp_f64", clamped],
    [Opcode.VRsq, "45:rsq_legacy_f32", legacy],
    [Opcode.VRsq, "46:rsq_f32 49:rsq_f64"],
    [Opcode.VSqrt, "51:sqrt_f32 sqrt_f64"],
    [Opcode.VSin, "53:sin_f32"],
    [Opcode.VCos, "54:cos_f32"],
    [Opcode.VNot, "55:not_b32"],
    [Opcode.VBfrev, "56:bfrev_b32"],
    [Opcode.VFfbh, "57:ffbh_u32 59:ffbh_i32"],
    [Opcode.VFfbl, "58:ffbl_b32"],
    [Opcode.VFrexpExp, "60:frexp_exp_i32_f64 63:frexp_exp_i32_f32"],
    [Opcode.VFrexpMant, "61:frexp_mant_f64 64:frexp_mant_f32"],
    [Opcode.VMovreld, "66:movreld_b32"],
    [Opcode.VMovrels, "67:movrels_b32"],
    [Opcode.VMovrelsd, "68:movrelsd_b32"],
    ...pro([
      [Opcode.VRcp, "84:rcp_f16"],
      [Opcode.VSqrt, "85:sqrt_f16"],
    ]),
  ]);

/** By `Condition`. */
const FLOAT_CONDITIONS = "f lt eq le gt lg ge o u nge nlg ngt nle neq nlt tru";
const INTEGER_CONDITIONS = "f lt eq le gt ne ge t";

export function vopc(): Definition[] {
  const definitions: Definition[] = [];
  const add = (number: number, stem: string, name: string, variant: number, type: string, traits: Trait): void => {
    const src0 = typeNamed(type);
    const isClass = name === "class";
    const details = {
      dst: Data.B64,
      src0,
      src1: isClass ? Data.B32 : src0,
      variant,
      traits: traits | Trait.ScalarResult,
    };
    definitions.push(
      define(Encoding.Vopc, number, `v_${stem}_${name}_${type}`, isClass ? Opcode.VCmpClass : Opcode.VCmp, details),
    );
  };
  const withExec = (number: number, stem: string, name: string, variant: number, type: string): void => {
    add(number, stem, name, variant, type, Trait.None);
    add(number + 16, `${stem}x`, name, variant, type, Trait.WritesExec);
  };
  FLOAT_CONDITIONS.split(" ").forEach((name, condition) => {
    // The signalling forms differ only in the exceptions that they raise.
    ["f32", "f64", "f32", "f64"].forEach((type, block) => {
      withExec(32 * block + condition, block < 2 ? "cmp" : "cmps", name, condition, type);
    });
    if (condition <= Condition.Ordered) add(200 + condition, "cmp", name, condition, "f16", Trait.Pro);
  });
  INTEGER_CONDITIONS.split(" ").forEach((name, condition) => {
    ["i32", "i64", "u32", "u64"].forEach((type, block) => {
      withExec(128 + 32 * block + condition, "cmp", name, condition, type);
    });
    if (condition < Condition.Lt || condition > Condition.Ge) return;
    add(136 + condition, "cmp", name, condition, "i16", Trait.Pro);
    add(168 + condition, "cmp", name, condition, "u16", Trait.Pro);
  });
  withExec(136, "cmp", "class", 0, "f32");
  withExec(168, "cmp", "class", 0, "f64");
  return definitions;
}

export function vop3(): Definition[] {
  const binary = { types: "d s s" };
  const scaled = { types: "d s i32" };
  const words = { types: "u32 b32 b32 u32" };
  const quads = { types: "b64 b64 b32 b64" };
  return rows(Encoding.Vop3, "v_", "d s s d", [
    [Opcode.VMad, "320:mad_legacy_f32", legacy],
    [Opcode.VMad, "321:mad_f32 mad_i32_i24 mad_u32_u24"],
    [Opcode.VCubeid, "324:cubeid_f32"],
    [Opcode.VCubesc, "325:cubesc_f32"],
    [Opcode.VCubetc, "326:cubetc_f32"],
    [Opcode.VCubema, "327:cubema_f32"],
    [Opcode.VBfe, "328:bfe_u32 bfe_i32"],
    [Opcode.VBfi, "330:bfi_b32"],
    [Opcode.VFma, "331:fma_f32 fma_f64"],
    [Opcode.VLerp, "333:lerp_u8", words],
    [Opcode.VAlignbit, "334:alignbit_b32"],
    [Opcode.VAlignbyte, "335:alignbyte_b32"],
    [Opcode.VMullit, "336:mullit_f32"],
    [Opcode.VMin3, "337:min3_f32 min3_i32 min3_u32"],
    [Opcode.VMax3, "340:max3_f32 max3_i32 max3_u32"],
    [Opcode.VMed3, "343:med3_f32 med3_i32 med3_u32"],
    [Opcode.VSad, "346:sad_u8", { ...words, variant: 8 }],
    [Opcode.VSadHi, "347:sad_hi_u8", words],
    [Opcode.VSad, "348:sad_u16", { ...words, variant: 16 }],
    [Opcode.VSad, "349:sad_u32", { ...words, variant: 32 }],
    [Opcode.VCvtPkU8, "350:cvt_pk_u8_f32", { types: "b32 s u32 b32" }],
    [Opcode.VDivFixup, "351:div_fixup_f32 div_fixup_f64"],
    [Opcode.VLshl, "353:lshl_b64", scaled],
    [Opcode.VShr, "354:lshr_b64 ashr_i64", scaled],
    [Opcode.VAdd, "356:add_f64", binary],
    [Opcode.VMul, "357:mul_f64 361:mul_lo_u32 363:mul_lo_i32", binary],
    [Opcode.VMin, "358:min_f64", binary],
    [Opcode.VMax, "359:max_f64", binary],
    [Opcode.VLdexp, "360:ldexp_f64", scaled],
    [Opcode.VMulHi, "362:mul_hi_u32 364:mul_hi_i32", binary],
    [Opcode.VDivScale, "365:div_scale_f32 div_scale_f64", { traits: Trait.CarryOut }],
    [Opcode.VDivFmas, "367:div_fmas_f32 div_fmas_f64"],
    [Opcode.VMsad, "369:msad_u8", words],
    [Opcode.VQsadPk, "370:qsad_pk_u16_u8", quads],
    [Opcode.VMqsadPk, "371:mqsad_pk_u16_u8", quads],
    [Opcode.VTrigPreop, "372:trig_preop_f64", scaled],
    [Opcode.VMqsad, "373:mqsad_u32_u8", { types: "b128 b64 b32 b128" }],
    [Opcode.VMad, "374:mad_u64_u32 mad_i64_i32", { traits: Trait.CarryOut }],
    ...pro([
      [Opcode.VAdd, "771:add_nc_u16 781:add_nc_i16", binary],
      [Opcode.VShr, "775:lshrrev_b16 ashrrev_i16", { ...binary, ...reversed }],
      [Opcode.VSub, "782:sub_nc_i16", binary],
      [Opcode.VSub, "784:sub_co_u32", { ...binary, traits: Trait.CarryOut }],
      [Opcode.VLshl, "788:lshlrev_b16", { ...binary, ...reversed }],
      [Opcode.VMad, "833:mad_f16 862:mad_i16"],
      [Opcode.VLshlAdd, "838:lshl_add_u32"],
      [Opcode.VAddLshl, "839:add_lshl_u32"],
      [Opcode.VMin3, "849:min3_f16"],
      [Opcode.VMax3, "852:max3_f16"],
      [Opcode.VMed3, "855:med3_f16"],
      [Opcode.VAdd3, "877:add3_u32"],
      [Opcode.VLshlOr, "879:lshl_or_b32"],
      [Opcode.VAndOr, "881:and_or_b32"],
      [Opcode.VOr3, "882:or3_b32"],
    ]),
  ]);
}

/** Except in `VMadMix`, each does its operation on both halves of its registers. */
export const vop3p = (): Definition[] =>
  rows(
    Encoding.Vop3p,
    "v_",
    "d s s",
    pro([
      [Opcode.VMad, "0:pk_mad_i16 9:pk_mad_u16", { types: "d s s s" }],
      [Opcode.VMul, "1:pk_mul_lo_u16 16:pk_mul_f16"],
      [Opcode.VAdd, "2:pk_add_i16 10:pk_add_u16 15:pk_add_f16"],
      [Opcode.VSub, "3:pk_sub_i16 11:pk_sub_u16"],
      [Opcode.VLshl, "4:pk_lshlrev_b16", reversed],
      [Opcode.VShr, "5:pk_lshrrev_b16 pk_ashrrev_i16", reversed],
      [Opcode.VMax, "7:pk_max_i16 12:pk_max_u16 18:pk_max_f16"],
      [Opcode.VMin, "8:pk_min_i16 13:pk_min_u16 17:pk_min_f16"],
      [Opcode.VFma, "14:pk_fma_f16", { types: "d s s s" }],
      ...["mix_f32", "mixlo_f16", "mixhi_f16"].map(
        (name, variant): Row => [Opcode.VMadMix, `${32 + variant}:mad_${name}`, { types: "d f32 f32 f32", variant }],
      ),
    ]),
  );

export const vintrp = (): Definition[] =>
  rows(Encoding.Vintrp, "v_interp_", "d s", [
    [Opcode.VInterpP1, "0:p1_f32"],
    [Opcode.VInterpP2, "1:p2_f32"],
    [Opcode.VInterpMov, "2:mov_f32", { types: "d" }],
  ]);

export const exp = (): Definition[] => [define(Encoding.Exp, 0, "exp", Opcode.Export)];
