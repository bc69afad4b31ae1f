export const BOX = { width: 196, height: 64 };
export const GAP = 44;

interface Point {
  x: number;
  y: number;
}

/**
 * The layout aims an edge from the middle of a gap at the centres of its boxes,
 * which takes a steep one behind their neighbours. This one stays in the gaps.
 */
export function edgePath(points: Point[]): string {
  const side = (border: Point, gap: Point): Point => {
    const toBox = border.x - gap.x;
    const toCentre = (GAP + BOX.width) / 2;
    return {
      x: gap.x + (Math.sign(toBox) * GAP) / 2,
      y: gap.y + ((border.y - gap.y) * toCentre) / (Math.abs(toBox) || 1),
    };
  };
  const last = points.length - 1;
  const stops = [
    side(points[0], points[1]),
    ...points.slice(2, -2).filter((_point, index) => index % 2 === 0),
    side(points[last], points[last - 1]),
  ];
  const curves = stops.slice(1).map(({ x, y }, index) => {
    const middle = (stops[index].x + x) / 2;
    return `C${middle},${stops[index].y} ${middle},${y} ${x},${y}`;
  });
  return `M${stops[0].x},${stops[0].y} ${curves.join(' ')} m-5,-4 l5,4 l-5,4`;
}
