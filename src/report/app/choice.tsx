import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry, ShownChoice } from '../report.js';
import type { Deciding, Request } from './deciding.js';
import { page, pictureUrl } from './embedded.js';
import { Picker } from './picker.js';
import { Facts } from './step.js';

interface ChoiceProps {
  readonly entry: Entry;
  readonly choice: ShownChoice;
  readonly deciding: Deciding;
}

function OwnLocator({
  isBlocked,
  onUse,
}: {
  readonly isBlocked: boolean;
  readonly onUse: (text: string) => void;
}): JSX.Element {
  const [text, setText] = useState('');
  const submit = (event: Event): void => {
    event.preventDefault();
    onUse(text);
  };
  return (
    <form class="buttons" onSubmit={submit}>
      <input
        aria-label="Your own locator"
        placeholder="getByRole('button', { name: 'Save' })"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <button disabled={isBlocked || !text.trim()}>Use this locator</button>
    </form>
  );
}

/** "Not that one, this one." Where the page is a file, it only shows what there is to choose from. */
export function Choice({ entry, choice, deciding: { isBlocked, decide } }: ChoiceProps): JSX.Element {
  const { id, sought, found, candidates, picture } = choice;
  const isProposed = entry.approve.includes(id);
  const use = (what: Request['use']): void => decide(entry, { verb: 'approve', ids: [id], use: what });
  const image = !page.served && pictureUrl(picture);
  return (
    <>
      {entry.steps.length === 0 && isProposed && (
        <Facts
          rows={[
            ['Then', sought],
            ['Now', found],
          ]}
        />
      )}
      <details class="choice" open={!isProposed}>
        <summary>{isProposed ? 'Not that one? Choose another element' : 'Choose the element'}</summary>
        {page.served && <p class="muted">Your choice is run and proven before anything is written.</p>}
        {page.served && picture && (
          <Picker key={picture} picture={picture} isBlocked={isBlocked} onUse={(target) => use({ picture, target })} />
        )}
        {image && <img class="screenshot" src={image} alt="The page at this step" />}
        {candidates.length > 0 && (
          <ul class="tests">
            {candidates.map(({ element, doubts, veto, wasTried }, index) => (
              <li>
                <span>
                  {index + 1}. {element}{' '}
                  <span class="muted">{veto ? `– ruled out: ${veto}` : doubts[0] && `– ${doubts.join('; ')}`}</span>
                </span>
                {isProposed && wasTried && <span class="muted">proposed</span>}
                {page.served && !veto && !(isProposed && wasTried) && (
                  <button
                    type="button"
                    aria-label={`Use ${index + 1}: ${element}`}
                    disabled={isBlocked}
                    onClick={() => use(String(index + 1))}
                  >
                    Use {index + 1}
                  </button>
                )}
              </li>
            ))}
          </ul>
        )}
        {page.served && <OwnLocator isBlocked={isBlocked} onUse={use} />}
      </details>
    </>
  );
}
