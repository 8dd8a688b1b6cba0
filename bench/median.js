// Of an even number of values, the greater of the two in the middle.
export const median = (values) => Float64Array.from(values).sort()[values.length >> 1];
