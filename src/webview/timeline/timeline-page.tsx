import type { VNode } from 'preact';
import { describeDuration, type Pace, type Timeline, type Track } from '../../core/panel/timeline';
import { Badge, clock, Icon, tint } from '../common/parts';

const PACES: Readonly<Record<Pace, string>> = {
  working: 'Working',
  waiting: 'Waiting',
  permission: 'In a call that needed permission',
};

export function TimelineRoot({ view }: { view: Timeline }): VNode {
  const { title, from, to, tracks } = view;
  return (
    <main>
      <h1>{title ? `Timeline: ${title}` : 'Timeline'}</h1>
      {tracks.length === 0 ? (
        <p class="faint">Nobody has worked here yet. A team shows up once it runs with Teamlane’s plugin.</p>
      ) : (
        <>
          <p class="faint">
            {describeDuration(to - from)}, from {clock(from)} to {clock(to)}
          </p>
          <Legend />
          <table>
            <thead>
              <tr>
                <th scope="col">Who</th>
                <th scope="col" class="when">
                  <span class="for-readers">When</span>
                  <div class="axis" aria-hidden="true">
                    {[0, 0.25, 0.5, 0.75, 1].map((share) => (
                      <span key={share}>{describeDuration(share * (to - from))}</span>
                    ))}
                  </div>
                </th>
                <th scope="col">Worked</th>
                <th scope="col">Waited</th>
              </tr>
            </thead>
            <tbody>
              {tracks.map((track, index) => (
                <TrackRow key={index} track={track} timeline={view} />
              ))}
            </tbody>
          </table>
        </>
      )}
    </main>
  );
}

function Legend(): VNode {
  return (
    <ul class="legend">
      {Object.entries(PACES).map(([pace, words]) => (
        <li key={pace}>
          <span class={`span ${pace}`} />
          {words}
        </li>
      ))}
      <li>
        <Icon name="pass-filled" />
        Stream done
      </li>
    </ul>
  );
}

function TrackRow({ track, timeline }: { track: Track; timeline: Timeline }): VNode {
  const { name, mark, spans, totals, done } = track;
  const share = (milliseconds: number): string => `${(100 * milliseconds) / (timeline.to - timeline.from)}%`;
  const story = [
    `From ${clock(spans[0]?.from ?? 0)} to ${clock(spans.at(-1)?.to ?? 0)}`,
    ...(totals.permission > 0 ? [`${describeDuration(totals.permission)} in calls that needed permission`] : []),
    ...done.map(({ stream, at }) => `${stream} done at ${clock(at)}`),
  ];
  return (
    <tr style={tint(mark)}>
      <th scope="row">
        <span class="who">
          {mark ? <Badge mark={mark} /> : <Icon name="account" />}
          {name}
        </span>
      </th>
      <td class="when">
        <div class="track" role="img" aria-label={story.join('; ')}>
          {spans.map(({ pace, from, to }) => (
            <span
              key={from}
              class={`span ${pace}`}
              style={{ left: share(from - timeline.from), width: share(to - from) }}
              title={`${PACES[pace]} from ${clock(from)}, for ${describeDuration(to - from)}`}
            />
          ))}
          {done.map(({ stream, at }) => (
            <span
              key={stream}
              class="done"
              style={{ left: share(at - timeline.from) }}
              title={`${stream} done at ${clock(at)}`}
            >
              <Icon name="pass-filled" />
            </span>
          ))}
        </div>
      </td>
      <td>{describeDuration(totals.working)}</td>
      <td>{describeDuration(totals.waiting + totals.permission)}</td>
    </tr>
  );
}
