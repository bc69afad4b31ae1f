/** A time in the viewer's zone, with its date unless that is today. */
export function Moment({ at }: { at: string }) {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {date.toLocaleString(undefined, {
        timeStyle: 'short',
        dateStyle: isToday ? undefined : 'medium',
      })}
    </time>
  );
}
