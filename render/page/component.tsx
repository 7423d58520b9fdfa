// @ts-nocheck
/* eslint-disable */
// Written by Cutaway from a concept file. Change that file and build again; edits here are lost.
'use client';
import { createElement, forwardRef, startTransition, useEffect, useId, useImperativeHandle, useReducer, useRef, useState } from 'react';
//<types
import type { CSSProperties, ForwardRefExoticComponent, RefAttributes } from 'react';

export type Value = number | boolean | string | null | Value[];

/** An input that is given as a prop is controlled. A button is pressed once for each that its prop rises by. */
export interface Inputs {
/*INPUTS*/
}

export type Values = Inputs & Record<string, Value>;

export interface Props extends Partial<Inputs> {
  /** `page` is light or dark as the page behind it is. */
  theme?: 'auto' | 'light' | 'dark' | 'page';
  /** The drawing without its card. */
  bare?: boolean;
  /** Time stands, whatever the reader does. The machine still shows each input. */
  paused?: boolean;
  /** Where the inputs that are not controlled start. */
  defaultValues?: Partial<Inputs>;
  onChange?: (values: Values) => void;
  className?: string;
  style?: CSSProperties;
}

export interface View {
  turn: number;
  tilt: number;
  explode: number;
  focus: string | null;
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
  /** Glides to a view, and gives all of it. What is left out stays as it is. */
  view(view?: Partial<View>): View;
}
//>
/*RUNTIME*/

const FIGURE = /*FIGURE*/;

const OWN = Symbol.for('cutaway.own');
const MOST_PRESSES = 1000;

/** Gives a figure its props, and remembers what it has been given. */
class Owner {
  /** By button: its last prop, and the count that `onChange` has just reported, which a prop may only be echoing. */
  counts = new Map();
  echoes = new Map();
  /** By input: its last prop, and the value that the figure made of it. */
  taken = new Map();
  warned = new Set();

  constructor(figure) {
    this.figure = figure;
  }

  warn(message) {
    if (!this.warned.has(message)) console.warn(`cutaway: ${message}`);
    this.warned.add(message);
  }

  /** Brings an input to a value, or as near as it can go. Says whether it had to. */
  set(name, value) {
    const last = this.taken.get(name);
    if (last && Object.is(last.value, value) && (!last.isValid || last.result === this.figure.values[name])) return false;
    const [low, high] = Object.hasOwn(FIGURE.limits, name) ? FIGURE.limits[name] : [];
    const near = value < low ? low : value > high ? high : value;
    if (!Object.is(near, value)) this.warn(`${name} is ${value}, which is taken as ${near}, since it runs from ${low} to ${high}`);
    const differs = this.figure.values[name] !== near;
    try {
      if (differs) this.figure.set(name, near);
    } catch {
      this.warn(`${name} cannot be ${String(value)}, which is ignored`);
      this.taken.set(name, { value, isValid: false });
      return false;
    }
    this.taken.set(name, { value, isValid: true, result: this.figure.values[name] });
    return differs;
  }

  press(name, times) {
    if (times > MOST_PRESSES) this.warn(`${name} is pressed ${MOST_PRESSES} times at once at most`);
    for (let time = 0; time < Math.min(times, MOST_PRESSES); time++) this.figure.press(name);
    return times > 0;
  }

  /** Presses a button for each that its prop has risen by. Its first value, or a lower one, only starts the count. */
  count(name, count) {
    if (!Number.isFinite(count)) return this.warn(`${name} cannot be ${String(count)}, which is ignored`);
    const last = this.counts.get(name) ?? count;
    this.counts.set(name, count);
    return this.echoes.get(name) !== count && this.press(name, Math.floor(count - last));
  }

  /** The inputs that `props` control. */
  static controlled(props) {
    return FIGURE.inputs.filter(name => !FIGURE.reserved.includes(name) && props[name] !== undefined && props[name] !== null);
  }

  start(props) {
    const starts = Object.entries(props.defaultValues ?? {}).filter(([name, value]) => value !== undefined && FIGURE.inputs.includes(name));
    // The tour would work the inputs too.
    if (starts.length + Owner.controlled(props).length > 0) this.figure.reset();
    for (const [name, value] of starts) this[FIGURE.buttons.includes(name) ? 'press' : 'set'](name, value);
    this.update(props, starts.length > 0);
  }

  update(props, hasGiven = false) {
    const [names, held] = [Owner.controlled(props), {}];
    for (const name of this.counts.keys()) if (!names.includes(name)) this.counts.delete(name);
    for (const name of names) {
      const isButton = FIGURE.buttons.includes(name);
      if (this[isButton ? 'count' : 'set'](name, props[name])) hasGiven = true;
      if (!isButton && this.taken.get(name).isValid) held[name] = this.taken.get(name).result;
    }
    this.figure[OWN](held, Boolean(props.paused), hasGiven);
  }

  /** Notes what `onChange` is about to hear, and says whether the owner's answer must be looked at. */
  hears(values, props) {
    const [names, before] = [Owner.controlled(props), this.heard];
    this.heard = values;
    const pressed = names.filter(name => FIGURE.buttons.includes(name) && values[name] !== (before?.[name] ?? 0));
    for (const name of pressed) this.echoes.set(name, values[name]);
    return pressed.length > 0 || names.some(name => this.taken.get(name)?.isValid && !FIGURE.buttons.includes(name) && this.taken.get(name).result !== values[name]);
  }
}

const Mounted = forwardRef(function Mounted(props, ref) {
  const { theme = FIGURE.theme, bare = FIGURE.bare, className, style } = props;
  const id = useId().replace(/[^a-zA-Z0-9]/g, '');
  // The element owns what is in it from the first render on, so this must stay the same object.
  const [markup] = useState(() => ({
    __html: `<cutaway-figure theme="${['light', 'dark', 'page'].includes(theme) ? theme : 'auto'}"${bare ? ' bare' : ''}>`
      + `${FIGURE.inner.split(`${FIGURE.id}-`).join(`${FIGURE.id}${id}-`)}</cutaway-figure>`,
  }));
  const [holder, latest, owner] = [useRef(null), useRef(props), useRef(null)];
  const [answers, awaitAnswer] = useReducer(count => count + 1, 0);
  const element = () => holder.current.firstElementChild;

  useEffect(() => {
    latest.current = props;
    owner.current?.update(props);
  });

  useEffect(() => {
    owner.current?.echoes.clear();
  }, [answers]);

  useEffect(() => {
    const [figure, ending] = [element(), new AbortController()];
    figure.addEventListener('change', ({ detail }) => {
      const needsAnswer = owner.current?.hears(detail, latest.current);
      latest.current.onChange?.(detail);
      // A render follows the owner's, and takes the reader's change back if the owner has not taken it.
      if (needsAnswer) startTransition(awaitAnswer);
    }, { signal: ending.signal });
    figure.ready.then(() => {
      if (ending.signal.aborted || owner.current) return;
      owner.current = new Owner(figure);
      owner.current.start(latest.current);
    }, () => {});
    return () => ending.abort();
  }, []);

  useEffect(() => {
    element().setAttribute('theme', theme);
    element().toggleAttribute('bare', Boolean(bare));
  }, [theme, bare]);

  useImperativeHandle(ref, () => {
    const figure = element();
    const methods = ['set', 'press', 'pause', 'play', 'advance', 'reset', 'view'].map(name => [name, (...given) => figure[name](...given)]);
    return {
      ...Object.fromEntries(methods),
      get ready() { return figure.ready; },
      get values() { return figure.values; },
      get frames() { return figure.frames; },
    };
  }, []);

  return createElement('div', { ref: holder, className, style, dangerouslySetInnerHTML: markup, suppressHydrationWarning: true });
});

// A hot reload keeps a component's state. The key makes a rebuilt figure a new one.
const Figure/*TYPE*/ = forwardRef(function Figure(props, ref) {
  return createElement(Mounted, { ...props, key: FIGURE.id, ref });
});

export default Figure;
