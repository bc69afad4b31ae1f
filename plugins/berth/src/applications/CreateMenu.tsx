import { useState } from 'react';
import { Link } from 'react-router-dom';
import ListItemText from '@material-ui/core/ListItemText';
import Menu from '@material-ui/core/Menu';
import MenuItem from '@material-ui/core/MenuItem';
import ArrowDropDownIcon from '@material-ui/icons/ArrowDropDown';
import { DEPLOYABLES } from '@berth/manifests';
import { useQueryOfEach } from '../api/useQuery';
import { useSelfService } from '../api/useSelfService';
import { useMountedPages } from '../health/useLinks';
import { MainButton } from '../layout/ButtonLooks';
import { Prose } from '../layout/Prose';
import { operatorPages } from '../operators/paths';
import { addressBelow } from '../routes';
import { applicationPages } from './paths';
import { hasNamespaces, NOWHERE } from './deployOptions';

/** Its forms open on the first of `clusters` where the user may deploy. It is absent if none has self-service. */
export function CreateMenu({ clusters }: { clusters: string[] }) {
  const { applications, charts, operators } = useMountedPages();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const options = useQueryOfEach(
    'getApplicationOptions',
    useSelfService(clusters).map(cluster => ({
      cluster,
      query: { kind: 'Application' },
    })),
    { isFinal: hasNamespaces },
  );
  if (options.length === 0) return null;
  const { cluster, value } =
    options.find(each => each.value && hasNamespaces(each.value)) ?? options[0];
  const reason =
    value && !hasNamespaces(value) ? (value.reason ?? NOWHERE) : undefined;
  const offers = [
    ...DEPLOYABLES.map(({ kind, form: { title, about } }) => ({
      title,
      about: reason ?? about,
      to: applications && applicationPages(applications).create(cluster, kind),
      disabled: Boolean(reason),
    })),
    {
      title: 'Helm app',
      about: 'A chart, with values merged from layers',
      to: charts && addressBelow(charts, ['new'], { cluster }),
      disabled: false,
    },
    {
      title: 'Create from Catalog',
      about: 'A database or other service that an operator runs',
      to: operators && operatorPages(operators, cluster).catalog,
      disabled: false,
    },
  ].filter(({ to }) => to);
  return (
    <>
      <MainButton
        aria-haspopup="menu"
        endIcon={<ArrowDropDownIcon />}
        onClick={event => setAnchor(event.currentTarget)}
      >
        Create
      </MainButton>
      {reason && <Prose>{reason}</Prose>}
      <Menu
        open={Boolean(anchor)}
        anchorEl={anchor}
        getContentAnchorEl={null}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
        onClose={() => setAnchor(undefined)}
      >
        {offers.map(({ title, about, to, disabled }) => (
          <MenuItem key={title} component={Link} to={to!} disabled={disabled}>
            <ListItemText
              primary={title}
              secondary={about}
              style={{ whiteSpace: 'normal' }}
            />
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
