import IconButton from '@material-ui/core/IconButton';
import CloseIcon from '@material-ui/icons/Close';

export function RemoveButton({
  name,
  ...props
}: {
  name: string;
  disabled?: boolean;
  onClick(): void;
}) {
  return (
    <IconButton size="small" title={`Remove ${name}`} {...props}>
      <CloseIcon fontSize="small" />
    </IconButton>
  );
}
