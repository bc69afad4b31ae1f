import { useNavigate } from 'react-router-dom';
import { ONCE, useQuery } from '../../api/useQuery';
import { Notice } from '../../layout/Notice';
import { WhenLoaded } from '../../layout/WhenLoaded';
import type { DeployableProps } from '../DeployablePage';
import { usePages } from '../paths';
import { useChange } from '../useChange';
import { DeployableEditor, isComplete } from './DeployableEditor';
import { useSecretValues } from './useSecretValues';

export function EditForm(props: DeployableProps) {
  const { address, details, isGone } = props;
  const pages = usePages();
  const navigate = useNavigate();
  const { cluster, kind } = address;
  const options = useQuery(
    'getApplicationOptions',
    { cluster, query: { kind } },
    ONCE,
  );
  const secrets = useSecretValues(cluster);
  const edit = useChange(props, {
    ...secrets.editOptions,
    isPreviewable: draft =>
      Boolean(
        options.value &&
        isComplete(draft, { ...options.value, stored: details.manifest }),
      ),
    onSaved: () => navigate(pages.detail(address)),
  });
  return (
    <>
      {details.state.phase === 'paused' && (
        <Notice severity="info" title="It is paused">
          A change takes effect when it is resumed.
        </Notice>
      )}
      <WhenLoaded loaded={options}>
        {loaded => (
          <DeployableEditor
            title={`Edit ${address.name}`}
            cluster={address.cluster}
            options={loaded}
            edit={edit}
            secrets={secrets}
            submitLabel="Save"
            disabledReason={
              isGone ? 'It was deleted' : details.abilities.edit.reason
            }
            cancelTo={pages.detail(address)}
          />
        )}
      </WhenLoaded>
    </>
  );
}
