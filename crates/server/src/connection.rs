//! One tab's WebSocket. Each request is a task, which ends when it is cancelled or the tab closes.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use plyforge_dispatch::messages::{Ask, ClientMessage, PROGRESS_INTERVAL, ServerMessage};
use tokio::sync::{mpsc, watch};
use tokio::task::{AbortHandle, JoinSet};

use crate::host::Host;

/// The requests that one tab may have open.
const MAX_OPEN: usize = 16;

pub async fn serve(host: Arc<Host>, mut socket: WebSocket) {
    let (outbox, mut outgoing) = mpsc::channel(MAX_OPEN);
    let (mut tasks, mut open) = (JoinSet::new(), HashMap::<u32, AbortHandle>::new());
    loop {
        let reply = tokio::select! {
            Some(reply) = outgoing.recv() => reply,
            Some(_) = tasks.join_next() => continue,
            message = socket.recv() => {
                let text = match message {
                    Some(Ok(Message::Text(text))) => text,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                    _ => return,
                };
                let (id, ask) = ClientMessage::parse(&text);
                open.remove(&id).inspect(|task| task.abort());
                open.retain(|_, task| !task.is_finished());
                match ask {
                    Ok(None) => continue,
                    Ok(Some(ask)) if open.len() < MAX_OPEN => {
                        open.insert(id, tasks.spawn(respond(host.clone(), id, ask, outbox.clone())));
                        continue;
                    }
                    Ok(_) => ServerMessage::Refused { id, reason: "too many requests are open".to_owned() },
                    Err(reason) => ServerMessage::Refused { id, reason },
                }
            }
        };
        let Ok(text) = serde_json::to_string(&reply) else { return };
        if socket.send(Message::text(text)).await.is_err() {
            return;
        }
    }
}

async fn respond(host: Arc<Host>, id: u32, ask: Ask, outbox: mpsc::Sender<ServerMessage>) {
    let (progress, mut updates) = watch::channel(None);
    let relay = async {
        while updates.changed().await.is_ok() {
            let latest = updates.borrow_and_update().clone();
            if let Some(answer) = latest {
                // A closed outbox means that this task is about to be ended.
                let _ = outbox.send(ServerMessage::Progress { id, answer }).await;
            }
            tokio::time::sleep(PROGRESS_INTERVAL).await;
        }
        std::future::pending().await
    };
    let last = tokio::select! {
        answer = host.answer(ask, progress) => answer,
        never = relay => never,
    };
    let reply = match last {
        Ok(answer) => ServerMessage::Done { id, answer },
        Err(reason) => ServerMessage::Refused { id, reason },
    };
    let _ = outbox.send(reply).await;
}
