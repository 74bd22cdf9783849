import { Logo } from "./pieces";

export function Loading({ children }: { children: string }) {
  return (
    <div class="loading wood" role="status">
      <Logo />
      {children}
    </div>
  );
}
