import type { ReactNode } from 'react';
import Link from '@material-ui/core/Link';
import { onePerLine } from '../layout/Lines';
import { httpUrl } from './objects/links';

/** For a value from a cluster: a link if it is an http(s) URL, and otherwise text. */
export function OuterLink({
  href,
  children = href,
}: {
  href?: string;
  children?: ReactNode;
}) {
  const url = httpUrl(href);
  if (!url) return <>{children}</>;
  return (
    <Link
      href={url.href}
      target="_blank"
      rel="noopener noreferrer"
      underline="always"
    >
      {children}
    </Link>
  );
}

export function outerLinks(addresses: string[]): ReactNode {
  return onePerLine(addresses.map(href => <OuterLink href={href} />));
}
