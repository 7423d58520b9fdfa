import type { SiteOptions } from './index.js';

export default function cutaway(options?: SiteOptions): { name: string; enforce: 'pre' };
