import Typography from '@material-ui/core/Typography';
import { useParams } from 'react-router-dom';
import { ONCE, useQuery } from '../../api/useQuery';
import { Columns } from '../../layout/Columns';
import { FieldList } from '../../layout/FieldList';
import { Heading } from '../../layout/Heading';
import { Caution } from '../../layout/Notice';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { OuterLink } from '../../workloads/OuterLink';
import { LazyIcon } from '../LazyIcon';
import { useCluster, usePages } from '../paths';
import { InstallForm } from './InstallForm';
import { Markdown } from './Markdown';

export function PackageDetail() {
  const { name = '', catalog = '', catalogNamespace = '' } = useParams();
  const ref = { name, catalog, catalogNamespace };
  const loaded = useQuery(
    'getOperatorPackage',
    { ...ref, cluster: useCluster() },
    ONCE,
  );
  const pages = usePages();
  return (
    <WhenLoaded loaded={loaded}>
      {found => (
        <>
          <Heading
            back={['Packages', pages.packages]}
            title={found.title}
            icon={<LazyIcon of={ref} />}
          >
            <Typography color="textSecondary">{found.summary}</Typography>
          </Heading>
          <Caution
            title="This package is deprecated"
            reason={found.deprecation}
          />
          <Columns
            main={
              <Panel title="About">
                <FieldList
                  fields={{
                    Provider: found.provider,
                    Catalog: found.catalogTitle,
                    Capability: found.capabilities,
                    Provides: found.provides.join(', ') || undefined,
                    Requires: found.requires.join(', ') || undefined,
                    Links:
                      found.links.length > 0 &&
                      found.links.map((link, index) => (
                        <div key={index}>
                          <OuterLink href={link.url}>{link.name}</OuterLink>
                        </div>
                      )),
                  }}
                />
                <Markdown text={found.description} />
              </Panel>
            }
            side={
              <Panel title="Install">
                {found.namespaces.length > 0 && found.channels.length > 0 ? (
                  <InstallForm found={found} />
                ) : (
                  <Prose>
                    You may not install operators where this catalog is visible;
                    ask an administrator.
                  </Prose>
                )}
              </Panel>
            }
          />
        </>
      )}
    </WhenLoaded>
  );
}
