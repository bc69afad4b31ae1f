import { useEffect, type ReactNode } from 'react';
import { Helmet } from 'react-helmet';
import { Content, PageWithHeader } from '@backstage/core-components';
import { configApiRef, useApi, useApiHolder } from '@backstage/core-plugin-api';
import { appTreeApiRef } from '@backstage/frontend-plugin-api';
import { Container, Header } from '@backstage/ui';
import { useLocation } from 'react-router-dom';

export interface PageFrameProps {
  title: string;
  subtitle?: string;
  /** The list that leads to this page. */
  parent?: { label: string; href: string };
  children: ReactNode;
}

/** The frame of every page. Each frontend system draws the catalog in its own way, and this follows it. */
export function PageFrame(props: PageFrameProps) {
  const { pathname } = useLocation();
  // A page opens with its answer, however far down the last one was read.
  useEffect(() => {
    document.documentElement.scrollTop = 0;
  }, [pathname]);
  const isLegacy = !useApiHolder().get(appTreeApiRef);
  return isLegacy ? <LegacyFrame {...props} /> : <Frame {...props} />;
}

function Frame({ title, subtitle, parent, children }: PageFrameProps) {
  const portal = useApi(configApiRef).getOptionalString('app.title');
  // A description is read as Markdown, and the subtitle of one thing's page holds names that users chose.
  const words = parent
    ? { tags: [parent, ...(subtitle ? [{ label: subtitle }] : [])] }
    : { description: subtitle };
  return (
    <main>
      <Helmet title={`${title} | ${portal ?? 'Backstage'}`} />
      <Header title={title} {...words} />
      <Container>{children}</Container>
    </main>
  );
}

function LegacyFrame({ parent, children, ...words }: PageFrameProps) {
  return (
    <PageWithHeader
      {...words}
      themeId="home"
      type={parent?.label}
      typeLink={parent?.href}
    >
      <Content>{children}</Content>
    </PageWithHeader>
  );
}
