import type { SiteOptions } from './index.js';

export default function cutaway(markdown: any, options?: SiteOptions): void;
