'use client';
import { useEffect, useRef, useState } from 'react';
import Figure, { type Handle } from './Figure';

// @ts-expect-error A choice takes only its options.
export const wrong = () => <Figure mode="other" />;

export default function Demo() {
  const [heat, setHeat] = useState(4);
  const [dark, setDark] = useState(true);
  const [shown, setShown] = useState(true);
  const handle = useRef<Handle>(null);
  useEffect(() => {
    Object.assign(window, { demo: { setHeat, setDark, setShown, handle } });
  }, []);
  return (
    <main style={{ display: 'grid', gridTemplateColumns: '1fr 1fr' }}>
      <Figure className="controlled" theme="light" heat={heat} mode="lifo" onChange={values => setHeat(Math.min(values.heat, 6))} />
      {shown && <Figure className="free" theme={dark ? 'dark' : 'light'} defaultValues={{ heat: 7 }} ref={handle} />}
      <output>{heat}</output>
    </main>
  );
}
