// Takes the figure's props from the test.
import { useEffect, useRef, useState } from 'react';
import Figure from './Figure';

export default function Playground() {
  const [props, setProps] = useState();
  const handle = useRef(null);
  useEffect(() => {
    Object.assign(window, { setProps, handle });
  }, []);
  return props && <Figure {...props} ref={handle} />;
}
