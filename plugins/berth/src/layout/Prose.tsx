import Typography, { type TypographyProps } from '@material-ui/core/Typography';

/** A paragraph of the pages' running text. */
export function Prose(props: TypographyProps) {
  return <Typography variant="body2" {...props} />;
}

/** A paragraph that matters less than those around it. */
export function Muted(props: TypographyProps) {
  return <Typography variant="body2" color="textSecondary" {...props} />;
}

/** A heading inside a panel or a dialog. */
export function Subheading(props: TypographyProps<'h3'>) {
  return <Typography variant="subtitle2" component="h3" {...props} />;
}
