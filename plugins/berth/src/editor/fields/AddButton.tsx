import Button from '@material-ui/core/Button';
import AddIcon from '@material-ui/icons/Add';

export function AddButton({ to, onClick }: { to: string; onClick(): void }) {
  return (
    <Button
      size="small"
      color="primary"
      startIcon={<AddIcon />}
      aria-label={`Add to ${to}`}
      onClick={onClick}
    >
      Add
    </Button>
  );
}
