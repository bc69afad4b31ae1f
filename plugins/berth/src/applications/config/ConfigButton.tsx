import { lazy, Suspense, useState } from 'react';
import { SmallButton } from '../../layout/ButtonLooks';
import type { ConfigAddress } from './ConfigDialog';

// The tab and the lists have this button, and need no editor until it is pressed.
const Edit = lazy(async () => ({
  default: (await import('./ConfigDialog')).ConfigDialog,
}));
const Delete = lazy(async () => ({
  default: (await import('./ConfigDialog')).DeleteConfigDialog,
}));

/** Opens the dialog of a ConfigMap or a Secret. */
export function ConfigButton({
  label,
  address,
  deletes,
  disabled,
}: {
  label: string;
  address: ConfigAddress;
  deletes?: boolean;
  disabled?: boolean;
}) {
  const [isOpen, setOpen] = useState(false);
  const { kind, name } = address;
  const Dialog = deletes ? Delete : Edit;
  return (
    <>
      <SmallButton
        disabled={disabled}
        aria-label={name ? `${label}: ${kind} ${name}` : undefined}
        onClick={() => setOpen(true)}
      >
        {label}
      </SmallButton>
      {isOpen && (
        <Suspense>
          <Dialog address={address} onClose={() => setOpen(false)} />
        </Suspense>
      )}
    </>
  );
}
