import type { HealthItem } from '@berth/plugin-berth-common';
import { kindOf } from './wording';

/** A cluster, or a part of one, that could not be read. */
export interface Gap {
  cluster: string;
  reason: string;
}

const COLUMNS = {
  Cluster: item => item.cluster,
  Team: item => item.team,
  Project: item => item.project,
  Namespace: item => item.object.namespace,
  Kind: kindOf,
  Name: item => item.object.name,
  State: item => item.state,
  Summary: item => item.summary,
  Causes: item => item.problems.map(({ cause }) => cause).join('\n'),
  'Next steps': item => item.problems.map(each => each.nextStep).join('\n'),
  Version: item => item.version,
  Schedule: item => item.schedule,
  Addresses: item => item.addresses.join('\n'),
} satisfies Record<string, (item: HealthItem) => string | undefined>;

type Row = Partial<Record<keyof typeof COLUMNS, string>>;

/** What a spreadsheet would run as a formula, or turn into a number or a date. */
const NOT_TEXT = /^(\s*[=+\-@＝＋－＠]|[\t\r\n']|[\d.:/\-e]+$)/;

function cellOf(text = ''): string {
  return `"${NOT_TEXT.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

/** Each gap is a row, so that the file never looks complete when it is not. */
export function healthCsv(items: HealthItem[], gaps: Gap[]): string {
  const headings = Object.keys(COLUMNS) as (keyof Row)[];
  const rows = [
    headings,
    ...gaps.map(({ cluster, reason }) => {
      const row: Row = { Cluster: cluster, State: 'unknown', Summary: reason };
      return headings.map(heading => row[heading]);
    }),
    ...items.map(item => headings.map(heading => COLUMNS[heading](item))),
  ];
  // Excel reads UTF-8 only after a byte order mark.
  return `\ufeff${rows.map(row => `${row.map(cellOf).join(',')}\r\n`).join('')}`;
}
