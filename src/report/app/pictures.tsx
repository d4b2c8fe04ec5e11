import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Box } from '../../model/fingerprint.js';
import type { Shot } from '../../model/observations.js';
import type { StepEvidence } from '../report.js';
import { printDay } from './dates.js';
import { pictureUrl } from './embedded.js';

const CLOSE_UP = { width: 520, ratio: 16 / 9, margin: 80 };
const MARK_GAP = 3;

/** The part of the picture around the element. */
function closeUp({ size: [fullWidth, fullHeight], box }: Shot): Box {
  if (!box) return [0, 0, fullWidth, fullHeight];
  const [x, y, boxWidth, boxHeight] = box;
  const wanted = Math.max(CLOSE_UP.width, boxWidth + CLOSE_UP.margin, (boxHeight + CLOSE_UP.margin) * CLOSE_UP.ratio);
  const [width, height] = [Math.min(wanted, fullWidth), Math.min(wanted / CLOSE_UP.ratio, fullHeight)];
  const clamp = (start: number, most: number): number => Math.max(0, Math.min(start, most));
  const [left, top] = [x + (boxWidth - width) / 2, y + (boxHeight - height) / 2];
  return [clamp(left, fullWidth - width), clamp(top, fullHeight - height), width, height];
}

/** A frame around an element. Its halo shows on any ground. */
export function Mark({ box: [x, y, width, height], name }: { readonly box: Box; readonly name: string }): JSX.Element {
  const place = { x: x - MARK_GAP, y: y - MARK_GAP, width: width + 2 * MARK_GAP, height: height + 2 * MARK_GAP };
  return (
    <>
      <rect class="halo" {...place} rx="6" />
      <rect class={name} {...place} rx="6" />
    </>
  );
}

interface SideProps {
  readonly when: string;
  readonly element: string;
  readonly shot: Shot | undefined;
  readonly isWhole: boolean;
  /** The other side has a picture. */
  readonly hasCompany: boolean;
}

function Side({ when, element, shot, isWhole, hasCompany }: SideProps): JSX.Element {
  const url = shot && pictureUrl(shot.picture);
  return (
    <figure>
      <figcaption>
        <b>{when}</b>{' '}
        {url && (
          <time dateTime={shot.takenAt}>
            {!shot.box && 'not in view, '}
            {printDay(shot.takenAt)}
          </time>
        )}
        <span>{element}</span>
      </figcaption>
      {!url && hasCompany && <p class="missing">There is no picture of it.</p>}
      {url && (
        <svg
          role="img"
          aria-label={`${when}: ${element}`}
          viewBox={(isWhole ? [0, 0, ...shot.size] : closeUp(shot)).join(' ')}
        >
          <image href={url} width={shot.size[0]} height={shot.size[1]} />
          {shot.box && <Mark box={shot.box} name="mark" />}
        </svg>
      )}
    </figure>
  );
}

/** The words stand by themselves where there is no picture. */
export function ThenAndNow({ step }: { readonly step: StepEvidence }): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const isFound = step.better !== undefined;
  const canZoom = [step.before, step.after].some((shot) => shot?.box && pictureUrl(shot.picture));
  return (
    <>
      <div class={isWhole ? 'pair whole' : 'pair'}>
        <Side
          when="Then"
          element={step.remembered}
          shot={step.before}
          isWhole={isWhole}
          hasCompany={!!pictureUrl(step.after?.picture)}
        />
        <Side
          when={isFound || !step.present ? 'Now' : 'Closest now'}
          element={step.present ?? 'Nothing like it is on the page'}
          shot={step.after}
          hasCompany={!!pictureUrl(step.before?.picture)}
          isWhole={isWhole}
        />
      </div>
      {canZoom && (
        <button type="button" class="plain" onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show close-ups' : 'Show the whole screens'}
        </button>
      )}
    </>
  );
}
