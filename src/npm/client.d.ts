// What `cutaway/vite` makes of an import. A figure's own inputs are props too.

declare module '*.cutaway.yaml' {
  import type { CSSProperties, ReactElement, Ref } from 'react';

  export default function Figure(props: {
    theme?: 'page' | 'auto' | 'light' | 'dark';
    bare?: boolean;
    paused?: boolean;
    defaultValues?: Record<string, unknown>;
    onChange?: (values: Record<string, any>) => void;
    className?: string;
    style?: CSSProperties;
    ref?: Ref<any>;
    [input: string]: unknown;
  }): ReactElement;
}

declare module '*.cutaway.yaml?svg' {
  const url: string;
  export default url;
}
