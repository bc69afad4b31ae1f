import { Link } from '@backstage/core-components';
import { PAAS } from '@berth/manifests';
import { SmallPrint } from '../layout/SmallPrint';
import { useLinks, type Named } from './useLinks';

/** A thing's name, which leads to its page if the portal has one. */
export function ItemLink({ text, ...item }: Named & { text?: string }) {
  const to = useLinks()(item);
  const words = text ?? item.object.name;
  return to ? <Link to={to}>{words}</Link> : <>{words}</>;
}

/** For a table about several clusters. `namespace` is shown in place of the project's name. */
export function ProjectCell({
  cluster,
  project: name,
  namespace,
}: {
  cluster: string;
  project?: string;
  namespace?: string;
}) {
  const { apiVersion, kind } = PAAS;
  return (
    <>
      {name ? (
        <ItemLink
          cluster={cluster}
          type="Project"
          object={{ apiVersion, kind, name }}
          text={namespace}
        />
      ) : (
        namespace
      )}
      <SmallPrint>on {cluster}</SmallPrint>
    </>
  );
}
