import IconButton, { type IconButtonProps } from '@material-ui/core/IconButton';
import CloseIcon from '@material-ui/icons/Close';

export function RemoveButton({
  name,
  ...props
}: IconButtonProps & { name: string }) {
  return (
    <IconButton size="small" title={`Remove ${name}`} {...props}>
      <CloseIcon fontSize="small" />
    </IconButton>
  );
}
