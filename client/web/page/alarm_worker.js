// The timer of alarm.js: it answers each message after that many milliseconds, unless another comes first.
let timer = 0;
self.onmessage = ({ data }) => {
  clearTimeout(timer);
  timer = self.setTimeout(() => self.postMessage(null), data);
};
