import {
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
} from '@backstage/core-components';
import type { NavContentComponentProps } from '@backstage/plugin-app-react';
import { NotificationsSidebarItem } from '@backstage/plugin-notifications';
import Box from '@material-ui/core/Box';
import SignOutIcon from '@material-ui/icons/ExitToApp';
import MenuIcon from '@material-ui/icons/Menu';
import PersonIcon from '@material-ui/icons/Person';
import { demoUser } from './demoUser';
import { useGuardedPages } from './useGuardedPages';

export function DemoSidebar({ navItems }: NavContentComponentProps) {
  const nav = navItems.withComponent(item => (
    <SidebarItem icon={() => item.icon} to={item.href} text={item.title} />
  ));
  // What is taken is left out of the rest, also if it is not drawn.
  const guarded = Object.entries(useGuardedPages()).map(([page, isOpen]) => {
    const item = nav.take(page);
    return isOpen && item;
  });
  nav.take('page:notifications');
  const user = demoUser.get();
  return (
    <Sidebar>
      <Box height={24} />
      <SidebarGroup label="Menu" icon={<MenuIcon />}>
        {nav.take('page:berth/overview')}
        {nav.take('page:catalog')}
        {nav.take('page:berth/projects')}
        {nav.take('page:berth/applications')}
        {nav.take('page:berth/layered-config')}
        {nav.take('page:berth/operators')}
        {guarded}
        {nav.rest({ sortBy: 'title' })}
        <SidebarSpace />
        <SidebarDivider />
        <NotificationsSidebarItem
          snackbarEnabled={false}
          titleCounterEnabled={false}
        />
        <SidebarItem
          icon={PersonIcon}
          text={user}
          to={`/catalog/default/user/${user}`}
        />
        <SidebarItem
          icon={SignOutIcon}
          text="Switch user"
          onClick={demoUser.forget}
        />
      </SidebarGroup>
    </Sidebar>
  );
}
