// @ts-nocheck
/* eslint-disable */
// Written by Cutaway from a concept file. Change that file and build again; edits here are lost.
'use client';
import { createElement, forwardRef, useEffect, useId, useImperativeHandle, useReducer, useRef, useState } from 'react';
//<types
import type { CSSProperties, ForwardRefExoticComponent, RefAttributes } from 'react';

export type Value = number | boolean | string | null | Value[];

/** An input that is given as a prop is controlled. A button's value counts its presses. */
export interface Inputs {
/*INPUTS*/
}

export type Values = Inputs & Record<string, Value>;

export interface Props extends Partial<Inputs> {
  theme?: 'auto' | 'light' | 'dark';
  /** The drawing without its card. */
  bare?: boolean;
  paused?: boolean;
  /** Where the inputs that are not controlled start. */
  defaultValues?: Partial<Inputs>;
  onChange?: (values: Values) => void;
  className?: string;
  style?: CSSProperties;
}

export interface Handle {
  /** The other members work once this has resolved. */
  readonly ready: Promise<void>;
  readonly values: Values;
  /** How many times the drawing has changed. */
  readonly frames: number;
  set<Name extends keyof Inputs>(name: Name, value: Inputs[Name]): void;
  press(name: string): void;
  pause(): void;
  play(): void;
  advance(seconds: number): void;
  reset(): void;
}
//>
/*RUNTIME*/

const FIGURE = /*FIGURE*/;

/** Brings an input to a value, unless it is there. */
function give(figure, name, value, presses) {
  if (value === undefined || !FIGURE.inputs.includes(name)) return;
  if (!FIGURE.buttons.includes(name)) {
    if (figure.values[name] !== value) figure.set(name, value);
    return;
  }
  for (presses[name] = Math.max(presses[name] ?? 0, figure.values[name]); presses[name] < value; presses[name]++) figure.press(name);
}

const Figure/*TYPE*/ = forwardRef(function Figure(props, ref) {
  const { theme = FIGURE.theme, bare = FIGURE.bare, paused, className, style } = props;
  const id = useId().replace(/[^a-zA-Z0-9]/g, '');
  // The element owns what is in it from the first render on, so this must stay the same object.
  const [markup] = useState(() => ({
    __html: `<cutaway-figure class="${FIGURE.id}" theme="${['light', 'dark'].includes(theme) ? theme : 'auto'}"${bare ? ' bare' : ''}>`
      + `${FIGURE.inner.split(`${FIGURE.id}-`).join(`${FIGURE.id}${id}-`)}</cutaway-figure>`,
  }));
  const [holder, latest, presses] = [useRef(null), useRef(props), useRef({})];
  const [live, setLive] = useState(false);
  const [, render] = useReducer(count => count + 1, 0);
  const element = () => holder.current.firstElementChild;
  const controlled = () => FIGURE.inputs.filter(name => !FIGURE.reserved.includes(name) && latest.current[name] !== undefined);

  useEffect(() => {
    latest.current = props;
  });

  useEffect(() => {
    const [figure, ending] = [element(), new AbortController()];
    figure.addEventListener('change', event => {
      latest.current.onChange?.(event.detail);
      // If the owner does not take the reader's change, the next render takes it back.
      if (controlled().some(name => event.detail[name] !== latest.current[name])) render();
    }, { signal: ending.signal });
    figure.ready.then(() => {
      if (ending.signal.aborted) return;
      const starts = Object.entries(latest.current.defaultValues ?? {});
      // The tour would work the inputs too.
      if (starts.length + controlled().length > 0) figure.reset();
      for (const [name, value] of starts) give(figure, name, value, presses.current);
      setLive(true);
    }, () => {});
    return () => ending.abort();
  }, []);

  useEffect(() => {
    element().setAttribute('theme', theme);
    element().toggleAttribute('bare', Boolean(bare));
  }, [theme, bare]);

  useEffect(() => {
    if (live && paused !== undefined) element()[paused ? 'pause' : 'play']();
  }, [live, paused]);

  useEffect(() => {
    if (live) for (const name of controlled()) give(element(), name, props[name], presses.current);
  });

  useImperativeHandle(ref, () => {
    const figure = element();
    const methods = ['set', 'press', 'pause', 'play', 'advance', 'reset'].map(name => [name, (...given) => figure[name](...given)]);
    return {
      ...Object.fromEntries(methods),
      get ready() { return figure.ready; },
      get values() { return figure.values; },
      get frames() { return figure.frames; },
    };
  }, []);

  return createElement('div', { ref: holder, className, style, dangerouslySetInnerHTML: markup, suppressHydrationWarning: true });
});

export default Figure;
