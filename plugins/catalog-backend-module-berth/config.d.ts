export interface Config {
  berth?: {
    catalog?: {
      /** Seconds between readings of the projects and Applications. The default is 30. */
      refreshSeconds?: number;
    };
  };
}
