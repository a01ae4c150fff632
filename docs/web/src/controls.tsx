// Controls that show a value and report a new one. They keep no state of their own.
import { type ComponentChildren, options } from "preact";
import { useRef } from "preact/hooks";

type Control<T> = { id?: string; label: string; value: T; onChange: (value: T) => void };
export type Choice = [value: string, words: string];

/** Choices whose words are their values. */
export const asChoices = (values: string[]) => values.map((value): Choice => [value, value]);

export function Select(props: Control<string> & { choices: Choice[]; unlabelled?: boolean }) {
  const select = (
    <select
      id={props.id}
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {props.choices.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
  if (props.unlabelled) return select;
  return (
    <label for={props.id}>
      {props.label} {select}
    </label>
  );
}

/** It reports each keystroke, so that no click can come between the typing and its effect. */
export function Field(props: Control<string> & { hint?: string; suggestions?: string[] }) {
  return (
    <label>
      {props.label}
      <input
        id={props.id}
        value={props.value}
        placeholder={props.hint}
        list={props.suggestions && `${props.id}-list`}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      {props.suggestions && (
        <datalist id={`${props.id}-list`}>
          {props.suggestions.map((value) => (
            <option value={value} />
          ))}
        </datalist>
      )}
    </label>
  );
}

export function Lines(props: Control<string>) {
  return (
    <label>
      {props.label}
      <textarea
        id={props.id}
        rows={props.value.split("\n").length}
        value={props.value}
        placeholder="one to a line"
        spellcheck={false}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Tick(props: Control<boolean>) {
  return (
    <label class="tick">
      <input
        id={props.id}
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

type ButtonProps = { id?: string; main?: boolean; children: ComponentChildren };

/** The second click of a double click does nothing. */
export function Button(props: ButtonProps & { onClick: () => unknown; disabled?: boolean }) {
  return (
    <button
      type="button"
      id={props.id}
      class={props.main ? "main" : undefined}
      disabled={props.disabled}
      onClick={(event) => event.detail > 1 || props.onClick()}
    >
      {props.children}
    </button>
  );
}

/** It forgets each file at once, since a browser does not report the same choice twice. */
export function FileButton(props: ButtonProps & { accept?: string; onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button main={props.main} onClick={() => input.current?.click()}>
        {props.children}
      </Button>
      <input
        type="file"
        id={props.id}
        accept={props.accept}
        hidden
        ref={input}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) props.onFile(file);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Draw nothing while a button is held down, or a result could move it from under the click. */
export function keepClicks(): void {
  let isHeld = false;
  let draw: (() => void) | undefined;
  const drawUnlessHeld = () => isHeld || draw?.();
  options.debounceRendering = (callback) => {
    draw = callback;
    queueMicrotask(drawUnlessHeld);
  };
  addEventListener("pointerdown", ({ target, button }) => {
    isHeld = button === 0 && !!(target as Element).closest("button, .tick, summary");
  });
  for (const release of ["pointerup", "pointercancel"]) {
    addEventListener(release, () => {
      isHeld = false;
      setTimeout(drawUnlessHeld);
    });
  }
}
