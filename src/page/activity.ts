import { type Activity, PAGE_EVENTS, type Scheduled } from '../model/page-api.js';

let lastAddition: number | undefined;

// `page.clock` does not reach the isolated world.
const now = (): number => performance.now();

function scheduled(): Scheduled {
  let answer: Scheduled = { timers: [], wantsFrame: false };
  const take = (event: Event): void => void (answer = JSON.parse((event as CustomEvent<string>).detail) as Scheduled);
  addEventListener(PAGE_EVENTS.timers, take);
  dispatchEvent(new Event(PAGE_EVENTS.timersWanted));
  removeEventListener(PAGE_EVENTS.timers, take);
  return answer;
}

function endingAnimations(element: Element | undefined): Activity['animations'] {
  const message = element?.closest('[role=alert], [role=status]') ?? element;
  return document.getAnimations().flatMap((animation) => {
    const { effect, playState, currentTime: age } = animation;
    const end = effect?.getComputedTiming().endTime;
    // An animation that follows scrolling has no times.
    if (playState !== 'running' || typeof end !== 'number' || typeof age !== 'number' || end === Infinity) return [];
    const target = effect instanceof KeyframeEffect ? effect.target : null;
    return {
      name: animation instanceof CSSAnimation ? animation.animationName : animation.id,
      age,
      endsIn: end - age,
      isOnElement: !!message && !!target && (target.contains(message) || message.contains(target)),
    };
  });
}

const playsMedia = (): boolean =>
  Array.from(document.querySelectorAll<HTMLMediaElement>('audio, video')).some(({ paused, loop }) => !paused && !loop);

/** Signs that more of the page is still to come. */
export function activity(element?: Element): Activity {
  if (lastAddition === undefined) {
    lastAddition = now();
    new MutationObserver((records) => {
      const addsElements = records.some(({ addedNodes }) =>
        Array.from(addedNodes).some((node) => node instanceof Element),
      );
      if (addsElements) lastAddition = now();
    }).observe(document, { childList: true, subtree: true });
  }
  const { timers, wantsFrame } = scheduled();
  return {
    isPlaying: wantsFrame || playsMedia(),
    animations: endingAnimations(element),
    quietFor: now() - lastAddition,
    loading: document.readyState !== 'complete' || document.querySelector('[aria-busy=true]') !== null,
    timers: timers.map(({ id, delay, dueIn, repeats }) => ({
      id: `${id} ${Math.floor(-dueIn / delay)}`,
      delay,
      repeats,
      age: delay - dueIn,
    })),
  };
}
