import type { SiteOptions } from './index.js';

export default function cutaway(options?: SiteOptions): (tree: any, file: any) => Promise<void>;
