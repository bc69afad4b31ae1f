import { useState } from 'react';
import type {
  OperatorCatalog,
  OperatorCatalogRequest,
  OperatorCatalogs,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Paper from '@material-ui/core/Paper';
import Typography from '@material-ui/core/Typography';
import { useBerth } from '../../api/berthApiRef';
import { allowedIf, GuardedButton } from '../../layout/Buttons';
import { Choice } from '../../layout/Choice';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { Health } from '../../layout/Health';
import { Notice } from '../../layout/Notice';
import { ObjectTable } from '../../layout/ObjectTable';
import { TextBox } from '../../layout/TextBox';
import { useCluster } from '../paths';
import { ProblemNote } from '../Problems';

export function CatalogSources({ catalogs }: { catalogs: OperatorCatalogs }) {
  const berth = useBerth();
  const cluster = useCluster();
  const { items, writableNamespaces } = catalogs;

  const [removing, setRemoving] = useState<OperatorCatalog>();
  const ability = allowedIf(
    writableNamespaces.length > 0,
    'You may not create CatalogSources; ask an administrator.',
  );
  return (
    <>
      <Box mb={2}>
        <GuardedButton
          label="Add catalog"
          ability={ability}
          dialog={onClose => <AddCatalog {...{ catalogs, onClose }} />}
        />
      </Box>
      {items.map(
        ({ namespace, name, problem }) =>
          problem && <ProblemNote key={`${namespace}/${name}`} {...problem} />,
      )}
      {items.length === 0 ? (
        <Notice severity="info" title="No catalogs">
          There is none that you may see.
        </Notice>
      ) : (
        <Paper>
          <ObjectTable
            label="Catalogs"
            rows={items}
            columns={{
              Catalog: ({ title }) => title,
              Health: ({ state }) => <Health {...state} />,
              'Visible in': each =>
                each.global ? 'All namespaces' : each.namespace,
              Image: ({ image }) => image ?? '–',
              Actions: each =>
                writableNamespaces.includes(each.namespace) && (
                  <Button
                    size="small"
                    aria-label={`Remove ${each.title}`}
                    onClick={() => setRemoving(each)}
                  >
                    Remove
                  </Button>
                ),
            }}
          />
        </Paper>
      )}

      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.title}?`}
          confirmLabel="Remove"
          run={() =>
            berth.call('deleteOperatorCatalog', { ...removing, cluster })
          }
          onClose={() => setRemoving(undefined)}
        >
          <Typography>
            Operators that came from it keep running, and get no more upgrades.
          </Typography>
        </ConfirmDialog>
      )}
    </>
  );
}

const FIELDS = {
  name: ['Name', 'Lower-case letters, digits and dashes.'],
  image: [
    'Image',
    'The catalog image, such as registry.example.com/catalog:1.',
  ],
  title: ['Title', 'What the tiles call it.'],
  secrets: [
    'Pull secrets',
    'For a private registry: names of Secrets in that namespace, with commas between.',
  ],
} as const;

function AddCatalog({
  catalogs: { writableNamespaces, globalNamespace },
  onClose,
}: {
  catalogs: OperatorCatalogs;
  onClose(): void;
}) {
  const berth = useBerth();
  const cluster = useCluster();
  const [typed, setTyped] = useState({
    name: '',
    image: '',
    title: '',
    secrets: '',
  });
  const [namespace, setNamespace] = useState(
    writableNamespaces.includes(globalNamespace)
      ? globalNamespace
      : writableNamespaces[0],
  );
  const [poll, setPoll] = useState('30');
  const secrets = typed.secrets.split(/[\s,]+/).filter(Boolean);
  const request: OperatorCatalogRequest = {
    namespace,
    name: typed.name.trim(),
    image: typed.image.trim(),
    title: typed.title.trim() || undefined,
    secrets: secrets.length > 0 ? secrets : undefined,
    pollMinutes: Number(poll) || undefined,
  };
  return (
    <ConfirmDialog
      title="Add a catalog"
      confirmLabel="Add"
      isReady={Boolean(request.name && request.image)}
      run={() =>
        berth.call('createOperatorCatalog', { cluster, body: request })
      }
      onClose={onClose}
    >
      <Choice
        label="Visible in"
        value={namespace}
        options={writableNamespaces.map(name => [
          name,
          name === globalNamespace ? `All namespaces (kept in ${name})` : name,
        ])}
        onChange={setNamespace}
      />
      {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map(key => (
        <TextBox
          key={key}
          required={key === 'name' || key === 'image'}
          label={FIELDS[key][0]}
          helperText={FIELDS[key][1]}
          value={typed[key]}
          onChange={text => setTyped({ ...typed, [key]: text })}
        />
      ))}
      <Choice
        label="Look for a new image"
        value={poll}
        options={[
          ['30', 'Every half hour'],
          ['1440', 'Daily'],
          ['0', 'Never'],
        ]}
        onChange={setPoll}
      />
    </ConfirmDialog>
  );
}
