import { Link } from '@backstage/core-components';
import type { Call, Party } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { SmallPrint } from '../../layout/SmallPrint';
import { usePages, type Address } from '../paths';
import { CallGraph, placeOf, VERDICTS } from './CallGraph';

/** The table has the rest. */
const MAX_DRAWN = 24;

/** Who may call whom, by the access policies of both ends. */
export function Calls({ address, calls }: { address: Address; calls: Call[] }) {
  const pages = usePages();
  const nameOf = ({ kind, name, namespace = '' }: Party) =>
    kind === 'Host' || kind === 'Unknown' ? (
      name
    ) : (
      <Link
        to={pages.detail({ cluster: address.cluster, kind, namespace, name })}
      >
        {name}
      </Link>
    );

  const end = ({ party, direction }: Call, side: Call['direction']) =>
    direction === side ? (
      <>
        {nameOf(party)}
        <SmallPrint>{placeOf(party)}</SmallPrint>
      </>
    ) : (
      address.name
    );
  return (
    <Panel title="Who may call whom">
      {calls.length > 0 && (
        <CallGraph
          json={JSON.stringify([address, calls.slice(0, MAX_DRAWN)])}
        />
      )}
      <ObjectTable
        label="Calls"
        pageSize={15}
        rows={calls}
        byPlace
        empty="No access rule or hostname that you may see leads to or from it."
        columns={{
          From: call => end(call, 'in'),
          To: call => end(call, 'out'),
          Traffic: ({ verdict, note }) => (
            <Health {...VERDICTS[verdict]} detail={note} />
          ),
        }}
      />
    </Panel>
  );
}
