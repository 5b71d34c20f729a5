export const HEADER_BYTES = 80;
