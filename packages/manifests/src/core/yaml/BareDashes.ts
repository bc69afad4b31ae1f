const MARK = ' &\ufdd0';
const BARE_DASH = /^[ -]* -(?=[ \t]*$|[ \t]+#)/gm;

/**
 * After a dash with nothing behind it, js-yaml takes the next dash for an item of the
 * same list, even if it belongs to an outer one. So the parser is given a text in
 * which each such dash has an anchor.
 */
export class BareDashes {
  readonly marked: string;
  /** Where each mark starts in `marked`, in rising order. */
  private readonly offsets: number[] = [];

  constructor(text: string) {
    this.marked = text.replace(BARE_DASH, (start, at: number) => {
      this.offsets.push(at + start.length + this.offsets.length * MARK.length);
      return start + MARK;
    });
  }

  /** A scalar of several lines may hold what looked like such a dash. */
  unmarked(scalar: string): string {
    return this.offsets.length > 0 ? scalar.replaceAll(MARK, '') : scalar;
  }

  /** From an offset into `marked` to one into the text. */
  original(offset: number): number {
    let [low, high] = [0, this.offsets.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.offsets[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return offset - low * MARK.length;
  }
}
