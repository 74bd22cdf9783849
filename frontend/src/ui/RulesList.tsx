export function RulesList({ sentences }: { sentences: string[] | undefined }) {
  return (
    <ul class="rules-list" aria-busy={!sentences}>
      {sentences?.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}
