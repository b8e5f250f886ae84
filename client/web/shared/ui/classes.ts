export const classes = (...names: unknown[]): string => names.filter(Boolean).join(" ");
