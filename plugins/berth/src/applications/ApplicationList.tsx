import { Link } from '@backstage/core-components';
import { AllClusters } from '../health/list/AllClusters';
import { HealthList } from '../health/list/HealthList';
import { useMountedPages } from '../health/useLinks';
import { FlexRow } from '../layout/FlexRow';
import { PageFrame } from '../layout/PageFrame';
import { UnwatchedApps } from '../operators/apps/UnwatchedApps';
import { addressBelow } from '../routes';
import { CreateMenu } from './CreateMenu';

/** The Applications list, and the views of it that other pages have. */
const VIEWS = {
  Deployed: {
    title: 'Applications',
    subtitle: 'All that your teams run, in every cluster',
    empty: 'No applications',
  },
  HelmApp: {
    title: 'Layered config',
    label: 'Helm apps',
    subtitle: 'Helm values merged from layers, and where each one came from',
    empty: 'No Helm apps',
  },
  OperatorApp: {
    title: 'Operator Backed Apps',
    subtitle: 'The services that operators run for your teams',
    empty: 'No operator backed apps',
  },
};

export function ApplicationList({ only }: { only: keyof typeof VIEWS }) {
  const { applications, operators } = useMountedPages();
  const { title, subtitle, ...words } = VIEWS[only];
  const [label, other] =
    only === 'Deployed'
      ? [
          VIEWS.OperatorApp.title,
          operators && addressBelow(operators, ['apps']),
        ]
      : ['All applications', applications];
  return (
    <PageFrame title={title} subtitle={subtitle}>
      <AllClusters>
        {scope => (
          <HealthList
            key={only}
            label={title}
            {...{ ...scope, ...words, only }}
            below={clusters =>
              only !== 'HelmApp' && <UnwatchedApps clusters={clusters} />
            }
            above={clusters => (
              <FlexRow gridGap={16}>
                <CreateMenu clusters={clusters} />
                {other && (
                  <Link
                    variant="body2"
                    to={other}
                    style={{ marginLeft: 'auto' }}
                  >
                    {label}
                  </Link>
                )}
              </FlexRow>
            )}
          />
        )}
      </AllClusters>
    </PageFrame>
  );
}
