export const FUNCTION = '()';
export const HASHED = '#';
