import Button, { type ButtonProps } from '@material-ui/core/Button';

/** What a form, a dialog or a page is for. */
export function MainButton(props: ButtonProps) {
  return <Button variant="contained" color="primary" {...props} />;
}

/** An action on one row or one problem. */
export function SmallButton(props: ButtonProps) {
  return <Button size="small" variant="outlined" {...props} />;
}

/** An action among text or fields. */
export function TextButton(props: ButtonProps) {
  return <Button size="small" color="primary" {...props} />;
}
