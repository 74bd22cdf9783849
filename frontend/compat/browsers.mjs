/** The oldest version that we support of each browser, under MDN's names. An iPhone 8 stops at iOS 16. */
export const OLDEST = { chrome: 123, firefox: 128, safari: 16, safari_ios: 16 };
