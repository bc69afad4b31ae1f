import { useEffect, useRef } from 'react';
import { useTheme } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

export interface PlotProps {
  title: string;
  /** In seconds. */
  times: number[];
  values: (number | null)[];
  /** Drawn as level lines, by their names. */
  bounds: Record<string, number | undefined>;
  /** The times of revisions, in seconds. */
  marks: number[];
  /** The steps between the axis' figures. */
  steps?: number[];
  format(value: number): string;
}

const HEIGHT = 150;
const DASHES = [
  [6, 4],
  [2, 3],
];
/** For each series, as it is drawn. The first is time. */
const MARKERS = ['none', 'solid', 'dashed', 'dotted'];

/** The caption says in words what the lines show. */
export function Plot(props: PlotProps) {
  const { title, times, values, format } = props;
  const { palette } = useTheme();
  const frame = useRef<HTMLDivElement>(null);
  const bounds = Object.entries(props.bounds).filter(
    (each): each is [string, number] => Boolean(each[1]),
  );
  const latest = useRef({ ...props, bounds });
  latest.current = { ...props, bounds };
  const drawn = JSON.stringify([times.at(-1), values, bounds, props.marks]);

  useEffect(() => {
    const now = latest.current;
    const value = (_plot: UPlot, at: number | null) =>
      at === null ? '–' : now.format(at);
    const axis = {
      stroke: palette.text.secondary,
      grid: { stroke: palette.divider, width: 1 },
      ticks: { show: false },
    };
    const plot = new UPlot(
      {
        width: frame.current!.clientWidth,
        height: HEIGHT,
        cursor: { drag: { x: false } },
        legend: { markers: { dash: (_plot, series) => MARKERS[series] } },
        scales: {
          y: { range: (_plot, _least, most) => [0, (most || 1) * 1.1] },
        },
        axes: [
          { ...axis, space: 70 },
          {
            ...axis,
            size: 70,
            incrs: now.steps,
            values: (_plot, splits) => splits.map(now.format),
          },
        ],
        series: [
          {},
          { label: now.title, value, stroke: palette.primary.main, width: 2 },
          ...now.bounds.map(([label], at) => ({
            label,
            value,
            stroke: palette.text.secondary,
            dash: DASHES[at],
            points: { show: false },
          })),
        ],
        hooks: {
          draw: [each => drawMarks(each, now.marks, palette.text.primary)],
        },
      },
      [
        now.times,
        now.values,
        ...now.bounds.map(([, level]) => now.times.map(() => level)),
      ],
      frame.current!,
    );
    const sizes = new ResizeObserver(([{ contentRect }]) =>
      plot.setSize({ width: contentRect.width, height: HEIGHT }),
    );
    sizes.observe(frame.current!);
    return () => {
      sizes.disconnect();
      plot.destroy();
    };
  }, [drawn, palette]);

  const measured = values.filter(each => each !== null);
  return (
    <figure style={{ margin: 0, minWidth: 0 }} aria-label={title}>
      <Typography variant="body2" component="figcaption">
        <strong>{title}</strong>:{' '}
        {[
          measured.length > 0
            ? `at most ${format(Math.max(...measured))}`
            : 'not measured',
          ...bounds.map(
            ([name, level]) => `${name.toLowerCase()} ${format(level)}`,
          ),
        ].join(', ')}
      </Typography>
      <div
        ref={frame}
        aria-hidden
        style={{ overflow: 'hidden', fontSize: 12 }}
      />
    </figure>
  );
}

/** A line at each time, with a wedge on the axis. */
function drawMarks(plot: UPlot, marks: number[], colour: string): void {
  const { ctx, bbox } = plot;
  const bottom = bbox.top + bbox.height;
  const size = 5 * devicePixelRatio;
  ctx.save();
  ctx.fillStyle = colour;
  for (const time of marks) {
    const x = plot.valToPos(time, 'x', true);
    ctx.fillRect(x, bbox.top, 1, bbox.height);
    ctx.fill(
      new Path2D(`M${x} ${bottom - size}l${size} ${size * 1.5}h${-2 * size}z`),
    );
  }
  ctx.restore();
}
