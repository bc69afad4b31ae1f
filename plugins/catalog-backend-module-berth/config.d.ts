export interface Config {
  berth?: {
    catalog?: {
      /** Seconds between readings of the Applications. The default is 30. */
      refreshSeconds?: number;
    };
  };
}
