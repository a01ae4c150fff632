// What the browser keeps between visits: the student's code, what has passed, and the theme.
import { Store } from "./store";

const PREFIX = "pyclf:";

/** A browser may forbid storage, or have none left. */
function stored(): Record<string, string> {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text]));
  } catch {
    return {};
  }
}

export const kept = new Store(stored());
/** The keys whose text the browser refused to keep. */
export const unsaved = new Store<string[]>([]);

export function keep(key: string, text: string): void {
  const others = unsaved.value.filter((other) => other !== key);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.set(others);
  } catch {
    unsaved.set(key === "theme" ? others : [...others, key]);
  }
  kept.set({ ...kept.value, [key]: text });
}

// Were it not to follow another tab, this one would later save old work over new.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX) && newValue !== null) {
    kept.set({ ...kept.value, [key.slice(PREFIX.length)]: newValue });
  }
});
addEventListener("beforeunload", (event) => {
  if (unsaved.value.length) event.preventDefault();
});
