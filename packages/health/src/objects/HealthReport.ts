/** A state as a page shows it: a mark, with words beside it. */
export interface HealthReport {
  level: 'ok' | 'waiting' | 'warning' | 'broken';
  text: string;
  detail?: string;
}
