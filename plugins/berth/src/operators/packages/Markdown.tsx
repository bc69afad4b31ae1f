import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import Link from '@material-ui/core/Link';
import { makeStyles } from '@material-ui/core/styles';
import { httpUrl } from '../../workloads/objects/links';

/** The parser's cost grows faster than the text where marks nest. Past these, the text is shown as it is. */
const MAX_MARKS = 3_000;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){20}/m;

const useStyles = makeStyles(theme => ({
  text: {
    ...theme.typography.body2,
    overflowWrap: 'anywhere',
    '& pre': { whiteSpace: 'pre-wrap' },
  },
}));

/** Only `http` and `https` make a link. */
export function OuterLink({
  href,
  children,
}: {
  href?: string;
  children: ReactNode;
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

const COMPONENTS: Components = {
  a: ({ href, children }) => <OuterLink href={href}>{children}</OuterLink>,
  // An image would tell its host who reads the page.
  img: ({ alt }) => <>{alt}</>,
  h1: 'h3',
  h2: 'h3',
};

/** Text from a package's author. Its HTML is dropped. */
export function Markdown({ text }: { text: string }) {
  const isTangled =
    text.replace(/[^*_[\]]/g, '').length > MAX_MARKS || DEEP_NESTING.test(text);
  return (
    <div className={useStyles().text}>
      {isTangled ? (
        <pre>{text}</pre>
      ) : (
        <ReactMarkdown skipHtml components={COMPONENTS}>
          {text}
        </ReactMarkdown>
      )}
    </div>
  );
}
