/** How many items at the start of a sorted list are `isEarly`, in logarithmic time. */
export function bisect<Item>(items: readonly Item[], isEarly: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isEarly(items[middle]!)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
