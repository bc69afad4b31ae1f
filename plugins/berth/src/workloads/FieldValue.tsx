import Link from '@material-ui/core/Link';
import { httpUrl } from './objects/links';

/** A value from a cluster: a link if it is an http(s) URL, and otherwise text. */
export function FieldValue({ value }: { value: string }) {
  const url = httpUrl(value);
  return url ? (
    <Link href={url.href} target="_blank" rel="noopener noreferrer">
      {value}
    </Link>
  ) : (
    <>{value}</>
  );
}
